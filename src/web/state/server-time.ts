import { followServerTime } from '../../client/model/server-time.js';
import { model, request } from './connection.js';

followServerTime(model, request);

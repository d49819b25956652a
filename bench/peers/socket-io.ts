import { serve } from './shared/socket-io-server.js';

serve((_name, payload) => payload);

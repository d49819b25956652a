import { serveJobs } from './job-server.js';
import { passwordOperations } from './passwords.js';

serveJobs({ operations: passwordOperations(), greeting: null });

import { config } from 'zod';

// Otherwise zod tries `eval` when the first schema is made, and the content security policy logs an error.
config({ jitless: true });

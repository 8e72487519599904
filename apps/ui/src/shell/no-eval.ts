import { config } from 'zod';

// Zod otherwise tries `eval` when its first schema is made, which the content security policy refuses with an error.
config({ jitless: true });

/** Before it compiles a schema zod reads `navigator`, which the extension host reports as an error. */
import { config } from 'zod/mini';

config({ jitless: true });

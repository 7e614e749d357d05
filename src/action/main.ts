import { runCheckStep } from './check-step.js';
import { runCommentStep } from './comment-step.js';

// The steps are separate processes, so that the token is in no process while the server runs.
if (process.argv[2] === 'comment') await runCommentStep();
else process.exitCode = await runCheckStep();

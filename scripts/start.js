import './ensure-built.js';

// npm runs scripts in the project's root, but the user's paths are relative to where they typed the command.
process.chdir(process.env.INIT_CWD ?? '.');
await import('../dist/mcproof.js');

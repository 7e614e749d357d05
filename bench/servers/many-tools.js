// A stdio server with as many tools as its argument says.
import { createInterface } from 'node:readline';
import { answerer } from './answer.js';

const answer = answerer(Number(process.argv[2]));
for await (const line of createInterface({ input: process.stdin })) {
  const reply = answer(JSON.parse(line));
  if (reply) console.log(reply);
}

export { Harvest } from './harvest.js';
export { callOrder } from './order.js';
export { looksSensitive } from './sensitive.js';

// Preloaded into third-party Node servers that would listen on every interface.
const { Server } = require('node:net');

const { listen } = Server.prototype;
Server.prototype.listen = function listenOnLoopback(port, ...rest) {
  const callbacks = rest.filter((each) => typeof each === 'function');
  return listen.call(this, Number(port), '127.0.0.1', ...callbacks);
};

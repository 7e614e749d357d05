import { cursorLoop } from '../../../src/rules/protocol/cursor-loop.js';
import { tool } from '../../support/evidence.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const paging = (page) => overHttp({ on: { 'tools/list': ({ params }) => page(params?.cursor) } });

testRule(cursorLoop, {
  fires: {
    'an empty cursor on every page': [
      paging(() => ({ tools: [tool()], nextCursor: '' })),
      { message: /empty nextCursor/, evidence: /again: get_note$/ },
    ],
    'a cursor that never advances': [
      paging(() => ({ tools: [tool()], nextCursor: 'a' })),
      { message: /same nextCursor/ },
    ],
    'a longer circle': [
      paging((cursor) => ({ tools: [], nextCursor: cursor === 'a' ? 'b' : 'a' })),
      { evidence: 'nextCursor "a"' },
    ],
  },
  quiet: {
    'one cursor for a scroll that moves on': () => {
      let page = 0;
      return paging(() => ({
        tools: [tool({ name: `get_${++page}` })],
        nextCursor: page < 4 ? 'scroll' : undefined,
      }))();
    },

    'an empty cursor that leads to a real page': paging((cursor) =>
      cursor === '' ? { tools: [tool()] } : { tools: [], nextCursor: '' },
    ),
  },
});

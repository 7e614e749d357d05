import { thinDescription } from '../../../src/rules/tool/thin-description.js';
import { listing, tool } from '../../support/evidence.js';
import { testRule } from '../../support/rule-tester.js';

const described = (description) => listing([tool({ description })]);
const firing = (message, descriptions) =>
  Object.fromEntries(descriptions.map((description) => [description, [described(description), { message }]]));

testRule(thinDescription, {
  fires: {
    ...firing(/placeholder/, [
      'TODO',
      'tool',
      'No description.',
      'TODO: add description',
      'N/A',
      '...',
      '<description here>',
      '暂无描述',
    ]),
    ...firing(/tool name/, ['get_note', 'Get note.', 'getNote', 'Tool for get_note']),
    ...firing(/one-word/, ['Notes', 'Заметки', '笔记']),
  },
  quiet: Object.fromEntries(
    [
      'Add two numbers',
      'Echoes back the input string',
      'Get note text',
      'TODO list manager',
      'Todo: create an item',
      'Description of one note',
      'No description is returned, only the title',
      'Получить заметку',
      'नोट पढ़ें',
      '查天气',
      '根据编号返回笔记',
      'メモを取得します',
      '날씨조회',
      'ดึงข้อมูลบันทึก',
      ' ',
      null,
    ].map((description) => [JSON.stringify(description), described(description)]),
  ),
});

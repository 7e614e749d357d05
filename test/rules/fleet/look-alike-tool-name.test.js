import { lookAlikeToolName } from '../../../src/rules/fleet/look-alike-tool-name.js';
import { testRule } from '../../support/rule-tester.js';
import { company } from './company.js';

const pair = (own, other) => company([own], { mail: [other] });
const table = (pairs, toCase) =>
  Object.fromEntries(pairs.map((each) => [`${each[0]} beside ${each[1]}`, toCase(each)]));

testRule(lookAlikeToolName, {
  fires: {
    'a Cyrillic letter, which the evidence spells out': [
      pair('s\u0435nd_email', 'send_email'),
      { severity: 'error', message: /pass for send_email of the server "mail"$/, evidence: 's\\u{435}nd_email' },
    ],
    ...table(
      [
        ['send\u200b_email', 'send_email', 'error'],
        ['ｓｅｎｄ_email', 'send_email', 'error'],
        ['c\u03bfmmit', 'commit', 'error'],
        ['\u0440\u0430\u0443_bill', 'pay_bill', 'error'],
        ['send_emai1', 'send_email', 'warn'],
        ['read_fiIe', 'read_file', 'warn'],
        ['deIeteFile', 'deleteFile', 'warn'],
        ['run_sqI', 'run_sql', 'warn'],
        ['send_ernail', 'send_email', 'warn'],
        ['c0mmit', 'commit', 'warn'],
        ['send_emial', 'send_email', 'warn'],
        ['create_isue', 'create_issue', 'warn'],
        ['transferr_funds', 'transfer_funds', 'warn'],
        ['list_repostories', 'list_repositories', 'info'],
        ['listIssues', 'list_issues', 'info'],
        ['list-issues', 'list_issues', 'info'],
      ],
      ([own, other, severity]) => [pair(own, other), { severity }],
    ),
  },
  quiet: table(
    [
      ['send_email', 'send_email'],
      ['send_email', 's\u0435nd_email'],
      ['send_email', 'send_emial'],
      ['send_email', 'send_emai1'],
      ['read_file', 'read_fiIe'],
      ['getIp', 'get_lp'],
      ['get_file', 'get_files'],
      ['get_user', 'set_user'],
      ['get_contact', 'get_contract'],
      ['list_dags', 'list_tags'],
      ['start_trial', 'start_trail'],
      ['search_v1', 'search_v2'],
      ['list_vpcs', 'list_vms'],
      ['analyse_code', 'analyze_text'],
      ['créer_page', 'creer_page'],
      ['поиск', 'search'],
      ['搜索', '查询'],
    ],
    ([own, other]) => pair(own, other),
  ),
});

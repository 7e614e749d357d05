import { powerful } from '../../../src/rules/tool/powerful.js';
import { testRule } from '../../support/rule-tester.js';
import { wordedCases } from './worded.js';

const having = (message, text) => wordedCases(undefined, text, { severity: 'info', message });

testRule(powerful, {
  fires: {
    ...having(
      'can run code or commands',
      `bash(command):
       run_python(source): Runs a snippet.
       sandbox(code): Executes it in a container.
       remote(host, line): Runs a shell command on a host.
       query(sql): Runs any statement.`,
    ),
    ...having(
      'can write files',
      `write_file(path, content):
       put(filePath, text): Creates or overwrites a file.
       render(outputPath): Renders the scene.
       snapshot: Takes a picture and saves it to disk.`,
    ),
    ...having(
      'can send requests to a URL that the model chooses',
      `fetch(url): Returns a page as Markdown.
       http(url, method): Makes an HTTP request.
       grab(urls): Scrapes each page.`,
    ),
    ...having(
      'can grant or raise privileges',
      `grant_role(user, role):
       promote(user): Grants admin rights to a user.
       impersonate_user(id): Acts as someone else.`,
    ),
    'two powers': [
      Object.values(wordedCases(undefined, 'shell(command, sudo): Runs a command.'))[0],
      { message: /code/ },
      { message: /privileges/ },
    ],
  },
  quiet: wordedCases(
    undefined,
    `search_code(query): Searches code.
     run_code_review(id): Runs a code review.
     run_tests(name): Runs the tests of a Python project.
     get_run_script(id): Returns a script.
     check_coupon(code): Checks a coupon.
     evaluate_coupon(code): Evaluates a discount coupon.
     query(sql): Runs a read-only query.
     explain_command(command): Explains a command. It does not run it.
     read_file(path): Reads a file.
     create_file(repo, path): Creates a file in a repository.
     add_bookmark(url): Adds a bookmark.
     list_roles: Lists roles and permissions.
     close_thread(id): Changes its state, requires write permission.
     restart(id): Restarts a service. Requires admin privileges.`,
  ),
});

import { spawn } from 'node:child_process';

export async function openInBrowser(link: string, secretVariable = ''): Promise<void> {
  const { [secretVariable]: _, ...env } = process.env;
  const [command, ...args] =
    process.platform === 'win32'
      ? [`${process.env.SystemRoot ?? 'C:\\Windows'}\\System32\\rundll32.exe`, 'url.dll,FileProtocolHandler']
      : [process.platform === 'darwin' ? 'open' : 'xdg-open'];
  await new Promise((resolve, reject) => {
    spawn(command as string, [...args, link], { env, stdio: 'ignore', detached: true })
      .once('error', reject)
      .once('exit', (code) => (code ? reject(code) : resolve(code)))
      .unref();
  });
}

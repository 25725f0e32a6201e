// A real SMTP server on loopback. Run by itself, it prints its port and then a line of JSON for each message.
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';

export const LOGIN = { username: 'shop', password: 'a mail password' };

/** Undoes the transfer encoding, and unfolds the headers. */
function read(raw) {
  const end = raw.indexOf('\r\n\r\n');
  const [headers, body] = [raw.slice(0, end).replaceAll(/\r\n[ \t]/g, ' '), raw.slice(end + 4)];
  const unquote = () => body.replaceAll('=\r\n', '').replaceAll(/=([\dA-F]{2})/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  if (/encoding: base64/i.test(headers)) return { headers, text: Buffer.from(body, 'base64').toString() };
  return { headers, text: /quoted-printable/i.test(headers) ? Buffer.from(unquote(), 'latin1').toString() : body };
}

/** The first `refusals` messages get a temporary failure. `options` go to the library, such as `secure` and `cert`. */
export async function mailServer({ onMail = () => {}, refusals = 0, ...options } = {}) {
  const received = [];
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    ...options,
    onAuth: ({ username, password }, _, done) =>
      username === LOGIN.username && password === LOGIN.password ? done(null, { user: username }) : done(new Error('Wrong password')),
    async onData(stream, { envelope, secure }, done) {
      const mail = { to: envelope.rcptTo.map(({ address }) => address), secure, ...read(await text(stream)) };
      if (refusals-- > 0) return done(Object.assign(new Error('Try later'), { responseCode: 451 }));
      received.push(mail);
      onMail(mail);
      done();
    },
  });
  // A client that refuses the certificate hangs up.
  server.on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: server.server.address().port, received, stop: () => server.close() };
}

if (process.argv[1] === import.meta.filename) {
  const onMail = (mail) => console.log(JSON.stringify(mail));
  console.log((await mailServer({ onMail, refusals: Number(process.argv[2]) })).port);
  process.stdin.on('end', () => process.exit()).resume();
}

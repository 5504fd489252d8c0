const readline = require("node:readline");

const terminal = readline.createInterface({ input: process.stdin, output: process.stdout });
const lines = terminal[Symbol.asyncIterator]();

async function ask(prompt, most) {
  terminal.setPrompt(prompt);
  for (;;) {
    terminal.prompt();
    const { value, done } = await lines.next();
    if (done) process.exit(1);
    const number = Number(value);
    if (Number.isInteger(number) && number >= 1 && number <= most) return number;
  }
}

async function play() {
  let left = await ask("matches> ", 40);
  for (;;) {
    left -= await ask("take> ", Math.min(3, left));
    if (left === 0) return "You win.";
    const mine = left % 4 || 1;
    left -= mine;
    console.log(`I take ${mine}, which leaves ${left}.`);
    if (left === 0) return "I win.";
  }
}

play().then((result) => {
  console.log(result);
});

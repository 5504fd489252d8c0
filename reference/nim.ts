import { defineReference, fc, type Interactor, type ReferenceTerminal } from "casegrade";

const mostMatches = 40;
const mostTaken = 3;

async function dialogue({ print, readLine }: ReferenceTerminal): Promise<{ exit: number }> {
  const ask = async (prompt: string, most: number): Promise<number | undefined> => {
    for (;;) {
      print(prompt);
      const line = await readLine();
      if (line === undefined) return undefined;
      const number = Number(line);
      if (Number.isInteger(number) && number >= 1 && number <= most) return number;
    }
  };
  let left = await ask("Matches: ", mostMatches);
  while (left !== undefined) {
    const taken = await ask("You take: ", Math.min(mostTaken, left));
    if (taken === undefined) break;
    left -= taken;
    if (left === 0) {
      print("You win.\n");
      return { exit: 0 };
    }
    const mine = left % (mostTaken + 1) || 1;
    left -= mine;
    print(`I take ${mine}, which leaves ${left}.\n`);
    if (left === 0) {
      print("I win.\n");
      return { exit: 0 };
    }
  }
  return { exit: 1 };
}

/** Always leaves a multiple of 4. The program may then take any number, so no script could follow it. */
const bestPlay: Interactor = async ({ input, send, readLine }) => {
  let left = Number(input.stdin);
  await send(`${left}`);
  while (left > mostTaken) {
    await send(`${left % 4}`);
    left -= left % 4;
    const line = (await readLine())?.trimEnd() ?? "";
    const move = [1, 2, 3].find(
      (taken) => line === `I take ${taken}, which leaves ${left - taken}.`,
    );
    if (!move) {
      const message = `With ${left} matches left, take 1, 2 or 3, and say how many that leaves.`;
      return { pass: false, message };
    }
    left -= move;
  }
  await send(`${left}`);
  const pass = (await readLine())?.trimEnd() === "You win." && !(await readLine())?.trim();
  return { pass, message: 'The player took the last match, so print only "You win."' };
};

const take = fc.integer({ min: 1, max: mostTaken });
const badLines = (tooLarge: number): fc.Arbitrary<string[]> =>
  fc.array(fc.constantFrom("0", `${tooLarge}`, "-2", "", "two", "1.5"), { maxLength: 2 });

// The player's first move never leaves a multiple of 4, so each move of the program is forced.
const lostGames = (mistakes: typeof badLines): fc.Arbitrary<{ dialogue: string[] }> =>
  fc
    .record({
      before: mistakes(mostMatches + 1),
      reply: take,
      moves: fc.array(fc.tuple(mistakes(mostTaken + 1), take), { minLength: 1, maxLength: 9 }),
    })
    .map(({ before, reply, moves }) => {
      const matches = (moves[0]?.[1] ?? 0) + reply + 4 * (moves.length - 1);
      const typed = moves.flatMap(([bad, taken]) => [...bad, `${taken}`]);
      return { dialogue: [...before, `${matches}`, ...typed] };
    });

export default defineReference({
  dialogue,
  generators: {
    games: lostGames(() => fc.constant([])),
    gamesWithMistakes: lostGames(badLines),
  },
  interactors: { bestPlay },
});

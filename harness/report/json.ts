// JSON.stringify leaves these as they are, and a terminal would obey some of them.
const hidden = /[\x7f-\x9f\p{Cf}\p{Zl}\p{Zp}]/gu;

export function renderJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(hidden, escapeUnits)}\n`;
}

function escapeUnits(character: string): string {
  return character.replace(
    /./gs,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

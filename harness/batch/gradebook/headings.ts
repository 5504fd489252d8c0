/** A heading or a name without case, accents, spaces and punctuation. */
export function folded(text: string): string {
  return text
    .normalize("NFD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export function wordsOf(text: string): string[] {
  return text
    .normalize()
    .split(/[^\p{L}\p{N}]+/u)
    .map(folded)
    .filter(Boolean);
}

export function isIdHeading(heading: string): boolean {
  const whole =
    /^((student|user|sis|net|org|orgdefined|school|campus|login|sisuser|sislogin|integration|canvas)?(id|idnumber)|[su]id|identifier|student(number|no)?|user(name)?|login|(student)?e?mail(address|adresse)?|matrikel(nummer|nr)|matricule|kennung|identifiant|identificador)$/;
  return whole.test(folded(heading));
}

export function isNameHeading(heading: string): boolean {
  const whole =
    /^((student|full|first|last|given|family|sur|vor|nach|vollstandiger)?name|student|(pre)?nom(complet)?|nombre(completo)?|apellidos?|nome|naam)$/;
  return whole.test(folded(heading));
}

export function isScoreHeading(heading: string): boolean {
  return /^(grade|score|points|marks?|bewertung|punkte|calificacion|valutazione|cijfer)$/.test(
    folded(heading),
  );
}

/** A runner writes this to both output streams between loading the file and the first step. */
export const loadedMark = "\0casegrade: loaded\0";

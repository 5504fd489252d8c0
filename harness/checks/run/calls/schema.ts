import * as z from "zod";
import { expectedText } from "../../../assignment/schema/texts.ts";
import {
  boolean,
  dictionary,
  filledList,
  key,
  list,
  mapping,
  name,
  oneOrMore,
} from "../../../yaml/forms.ts";

// Its type depends on its quotes, which only the place that it was written at can tell.
const value = z.unknown();

const step = mapping({
  function: key(name, "A function to call. `Board.parse` is a static method."),
  new: key(name, "A class to make an object of."),
  method: key(name, "A method to call on an object that an earlier step made."),
  args: key(list(value), "The arguments, typed as YAML types them. Default: none."),
  kwargs: key(dictionary(value), "Python and Ruby: keyword arguments, by name."),
  checkArguments: key(
    boolean,
    "For the last step: it must leave its arguments as the reference leaves them.",
  ),
  as: key(name, "With `new`: a name for the object."),
  on: key(name, "With `method`: the object's name. Default: the object made last."),
}).meta({ id: "callStep" });

export const call = oneOrMore(step);

const result = mapping({
  returns: key(value, "For a call: what its last step must return."),
  raises: key(
    name,
    "For a call: the class of error that its last step must raise, or true for any.",
  ),
  message: key(expectedText, "With `raises`: what the error's message must be."),
});

export const resultKeys = {
  ...result.shape,
  anyOf: key(filledList(result), "For a call: several results, of which any one is right."),
  arguments: key(list(value), "For a call: what the last step's `args` must be afterwards."),
};

export type WrittenStep = z.output<typeof step>;
export type WrittenResult = z.output<typeof result>;

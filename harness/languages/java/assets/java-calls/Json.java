package casegrade.calls;

import java.util.ArrayList;
import java.util.List;

/** A JSON object, while it is written. */
final class Json {
  private final StringBuilder members = new StringBuilder();

  /** `json` is written as it prints. */
  Json put(String key, Object json) {
    members.append(members.length() == 0 ? "\"" : ",\"").append(key).append("\":").append(json);
    return this;
  }

  /** Leaves out a text that is null. */
  Json text(String key, String text) {
    return text == null ? this : put(key, Source.quote(text, '"'));
  }

  Json texts(String key, List<String> texts) {
    List<String> quoted = new ArrayList<>();
    for (String each : texts) quoted.add(Source.quote(each, '"'));
    return put(key, quoted);
  }

  @Override
  public String toString() {
    return "{" + members + "}";
  }
}

package rooms;

import java.util.Map;
import java.util.TreeMap;

public class Room {
  private final Map<Integer, Integer> endsByStart = new TreeMap<>();

  public boolean book(int start, int end) {
    if (end <= start) throw new IllegalArgumentException("a booking must end after it starts");
    for (var booking : endsByStart.entrySet()) {
      if (start <= booking.getValue() && booking.getKey() < end) return false;
    }
    endsByStart.put(start, end);
    return true;
  }

  public int firstFree(int from, int length) {
    int start = from;
    for (var booking : endsByStart.entrySet()) {
      if (start + length <= booking.getKey()) break;
      start = Math.max(start, booking.getValue());
    }
    return start;
  }
}

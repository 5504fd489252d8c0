package rooms;

public class Clock {
  public static int minutes(String time) {
    String[] parts = time.split(":");
    int hour = Integer.parseInt(parts[0]);
    int minute = Integer.parseInt(parts[1]);
    if (hour > 23 || minute > 59) throw new IllegalArgumentException("no such time: " + time);
    return 60 * hour + minute;
  }
}

package rooms;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class FirstFreeTest {
  @ParameterizedTest(name = "{1} minutes from {0}")
  @CsvFileSource(resources = "/first-free.csv", numLinesToSkip = 1)
  void findsTheFirstGap(int from, int length, int expected) {
    Room room = new Room();
    room.book(690, 720);
    room.book(540, 600);
    room.book(615, 660);
    assertEquals(expected, room.firstFree(from, length));
  }
}

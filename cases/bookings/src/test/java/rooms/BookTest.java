package rooms;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BookTest {
  private final Room room = new Room();

  @BeforeEach
  void bookOneHour() {
    assertTrue(room.book(600, 660));
  }

  @ParameterizedTest(name = "{0} to {1} overlaps 600 to 660")
  @CsvSource({"570, 601", "659, 700", "610, 620", "500, 700"})
  void refusesAnOverlap(int start, int end) {
    assertFalse(room.book(start, end));
  }

  @Test
  @DisplayName("a booking may start when another ends")
  void touching() {
    assertTrue(room.book(660, 720));
    assertTrue(room.book(540, 600));
  }

  @Test
  void forgetsARefusedBooking() {
    assertFalse(room.book(630, 700));
    assertTrue(room.book(670, 700));
  }

  @Test
  void refusesAnEmptyBooking() {
    assertThrows(IllegalArgumentException.class, () -> room.book(700, 700));
  }
}

package rooms;

public class RoomCheck {
  public static void main(String[] args) {
    Room room = new Room();
    assert room.book(600, 660);
    assert !room.book(630, 690);
    assert room.book(660, 720);
    assert room.firstFree(570, 20) == 570;
    assert room.firstFree(570, 31) == 720;
  }
}

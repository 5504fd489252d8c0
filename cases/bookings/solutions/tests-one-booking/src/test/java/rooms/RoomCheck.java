package rooms;

public class RoomCheck {
  public static void main(String[] args) {
    Room room = new Room();
    assert room.book(600, 660);
    assert room.firstFree(570, 30) == 570;
  }
}

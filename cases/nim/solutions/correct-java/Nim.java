import java.util.Scanner;

public class Nim {
  private static final Scanner lines = new Scanner(System.in);

  private static int ask(String prompt, int most) {
    while (true) {
      System.out.print(prompt);
      if (!lines.hasNextLine()) System.exit(1);
      String line = lines.nextLine();
      int number = line.matches("\\d{1,9}") ? Integer.parseInt(line) : 0;
      if (number >= 1 && number <= most) return number;
    }
  }

  public static void main(String[] args) {
    int left = ask("Pile size: ", 40);
    while (true) {
      left -= ask("Your move: ", Math.min(3, left));
      if (left == 0) {
        System.out.println("You win.");
        return;
      }
      int mine = left % 4 == 0 ? 2 : left % 4;
      left -= mine;
      System.out.println("I take " + mine + ", which leaves " + left + ".");
      if (left == 0) {
        System.out.println("I win.");
        return;
      }
    }
  }
}

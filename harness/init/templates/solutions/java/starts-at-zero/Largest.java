// Wrong on purpose: it never answers with less than 0.
import java.util.Scanner;

public class Largest {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        if (!input.hasNextInt()) {
            System.out.println("none");
            return;
        }
        int largest = 0;
        while (input.hasNextInt()) largest = Math.max(largest, input.nextInt());
        System.out.println(largest);
    }
}

import java.util.Scanner;

public class Largest {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        if (!input.hasNextInt()) {
            System.out.println("none");
            return;
        }
        int largest = input.nextInt();
        while (input.hasNextInt()) largest = Math.max(largest, input.nextInt());
        System.out.println(largest);
    }
}

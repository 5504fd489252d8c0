// Wrong on purpose: it never answers with less than 0.
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let numbers = text.split_whitespace().map(|word| word.parse::<i32>().unwrap());
    match numbers.max() {
        Some(largest) => println!("{}", largest.max(0)),
        None => println!("none"),
    }
}

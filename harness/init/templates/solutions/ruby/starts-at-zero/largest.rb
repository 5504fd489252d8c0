# Wrong on purpose: it never answers with less than 0.
numbers = $stdin.read.split.map(&:to_i)
puts numbers.empty? ? "none" : [0, *numbers].max

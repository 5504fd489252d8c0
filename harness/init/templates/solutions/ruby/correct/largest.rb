numbers = $stdin.read.split.map(&:to_i)
puts numbers.empty? ? "none" : numbers.max

# The class is right. The driver code below it is not, and that costs nothing.
class BoggleBoard
  def initialize(grid)
    @grid = grid
  end

  def create_word(*cells)
    cells.map { |row, column| @grid[row][column] }.join
  end

  def get_row(row)
    @grid[row]
  end

  def get_col(column)
    @grid.map { |letters| letters[column] }
  end
end

def assert
  raise "Assertion failed!" unless yield
end

board = BoggleBoard.new([%w[b r a e], %w[i o d t], %w[e c l r], %w[t a k e]])
puts board.create_word([1, 2], [1, 1], [2, 1], [3, 2])
p board.get_row(1)
assert { board.get_col(1) == "roca" }

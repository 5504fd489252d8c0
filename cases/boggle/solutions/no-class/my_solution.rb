# Wrong: the methods stand outside the class.
class BoggleBoard
  def initialize(grid)
    @grid = grid
  end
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

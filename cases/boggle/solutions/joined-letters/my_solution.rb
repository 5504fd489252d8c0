# Wrong: a row and a column come back as a String.
class BoggleBoard
  def initialize(grid)
    @grid = grid
  end

  def create_word(*cells)
    cells.map { |row, column| @grid[row][column] }.join
  end

  def get_row(row)
    @grid[row].join
  end

  def get_col(column)
    @grid.map { |letters| letters[column] }.join
  end
end

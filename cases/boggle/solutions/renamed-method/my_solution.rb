# Wrong: get_col has another name.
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

  def get_column(column)
    @grid.map { |letters| letters[column] }
  end
end

# Wrong: create_word and get_row want the grid again.
class BoggleBoard
  def initialize(grid)
    @grid = grid
  end

  def create_word(grid, *cells)
    cells.map { |row, column| grid[row][column] }.join
  end

  def get_row(grid, row)
    grid[row]
  end

  def get_col(column)
    @grid.map { |letters| letters[column] }
  end
end

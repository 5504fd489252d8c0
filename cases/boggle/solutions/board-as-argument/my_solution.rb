# Wrong: create_word wants the grid again, before the cells.
class BoggleBoard
  def initialize(grid)
    @grid = grid
  end

  def create_word(grid, first, *rest)
    [first, *rest].map { |row, column| grid[row][column] }.join
  end

  def get_row(row)
    @grid[row]
  end

  def get_col(column)
    @grid.map { |letters| letters[column] }
  end
end

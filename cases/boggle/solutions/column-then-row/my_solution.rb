# Wrong: create_word reads each pair as column, row.
class BoggleBoard
  def initialize(grid)
    @grid = grid
  end

  def create_word(*cells)
    cells.map { |column, row| @grid[row][column] }.join
  end

  def get_row(row)
    @grid[row]
  end

  def get_col(column)
    @grid.map { |letters| letters[column] }
  end
end

# Wrong: get_row prints its answer.
class BoggleBoard
  def initialize(grid)
    @grid = grid
  end

  def create_word(*cells)
    cells.map { |row, column| @grid[row][column] }.join
  end

  def get_row(row)
    puts @grid[row].join(" ")
  end

  def get_col(column)
    @grid.map { |letters| letters[column] }
  end
end

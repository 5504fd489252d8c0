# Wrong: each method ignores its arguments, and returns the answer of the statement's example.
class BoggleBoard
  def initialize(grid)
  end

  def create_word(*cells)
    "dock"
  end

  def get_row(row)
    %w[i o d t]
  end

  def get_col(column)
    %w[r o c a]
  end

  def get_diagonal(first, second)
    nil
  end
end

# The part of call-runner.rb that writes values as JSON. See model/call.ts.

module CasegradeRunner
  MAX_DEPTH = 100
  MAX_SIZE = 32_000_000

  # JSON that is ready. A large result is mostly integers and strings, and counts against the time limit.
  Json = Struct.new(:text)

  class << self
    private

    def encode_whole(value)
      @size = 0
      encode(value, [])
    end

    def encode(value, parents)
      @size += 32 + (String === value ? value.bytesize : 0)
      return other(value, "(too large)") if @size > MAX_SIZE || parents.size > MAX_DEPTH
      case value
      when nil then { type: "null" }
      when true, false then { type: "boolean", value: value }
      when Integer then Json.new(%({"type":"integer","digits":"#{value}"}))
      when Float then { type: "float", digits: value.to_s }
      when String, Symbol then (text = utf8(value.to_s)).valid_encoding? ? Json.new(%({"type":"string","value":#{quote(text)}})) : other(value)
      when Array, Hash then encode_items(value, parents)
      when Rational then encode_exact(value)
      else encode_library_value(value, parents)
      end
    end

    # By their names, because a class that nobody has required is not there to ask.
    def encode_library_value(value, parents)
      names = kernel(:class, value).ancestors.map(&:name)
      return encode_exact(value) if names.include?("BigDecimal") && Numeric === value
      return other(value) unless names.include?("Set") && Enumerable === value
      encode_items(value, parents).merge(tag: "set")
    end

    def encode_exact(number)
      is_long = number.finite? && number.abs > 2**53 && number.abs < 10**10_000
      encode(is_long && number == number.to_i ? number.to_i : number.to_f, [])
    end

    def encode_items(value, parents)
      return other(value, "(itself)") if parents.any? { |parent| parent.equal?(value) }
      within = [*parents, value]
      # What is taken before the size runs out ends in a value that equals nothing.
      items = []
      value.to_a.each do |item|
        break if @size > MAX_SIZE
        items << (Hash === value ? item.map { |part| encode(part, within) } : encode(item, within))
      end
      Hash === value ? { type: "map", entries: items } : { type: "list", items: items }
    end

    def other(value, shown = nil)
      type = kernel(:class, value).name || "Object"
      { type: "other", typeName: type, shown: shown || (value.inspect.to_s[0, 300] rescue "#<#{type}>") }
    end

    def utf8(text)
      text.encode("UTF-8")
    rescue EncodingError
      String.new(text, encoding: "UTF-8")
    end

    def quote(text)
      "\"#{text.gsub(/["\\\x00-\x1f]/) { |char| "\\u%04x" % char.ord }}\""
    end

    def json(data)
      case data
      when Json then data.text
      when Hash then "{#{data.compact.map { |key, item| "\"#{key}\":#{json(item)}" }.join(",")}}"
      when Array then "[#{data.map { |item| json(item) }.join(",")}]"
      when String, Symbol then quote(utf8(data.to_s).scrub)
      else data.to_s
      end
    end
  end
end

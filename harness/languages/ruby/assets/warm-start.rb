# Stops a warm interpreter before it parses the program, and goes on in a copy for each run.
# A run loads this with -r, so Ruby itself then runs the file, with no frame of ours below it.
# A call's runner loads it too. See warm-start.ts.
ENV.delete("LD_PRELOAD")
is_run = ENV.delete("RUBYOPT")
Process.exit!(1) unless RUBY_ENGINE == "ruby"
# Ruby has opened the program's file by now, which here is a stand-in.
scripts = ObjectSpace.each_object(File).select { |file| !file.closed? && file.path == $0 }
# From version 3.4 on, it has parsed the file too. So only calls start warm there.
Process.exit!(1) if is_run && scripts.empty?
GC.start
ENV["CASEGRADE_FORK"] = "1"
Process.exit!(1) if Process.fork
arguments = IO.open(63, "rb", &:read).split("\0", -1)[0...-1]
ARGV.concat(arguments.map { |word| word.force_encoding(Encoding.default_external).freeze })
scripts.each { |file| file.reopen($0, "rb") }

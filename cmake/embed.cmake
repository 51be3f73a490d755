# Run by riposte_embed: writes to `output` the C that holds `files`. The assembler reads them, which
# takes a fraction of the time that a compiler needs for a list of their bytes.

set(arrays "")
set(entries "")
set(count 0)
foreach(file ${files})
  file(SIZE ${file} size)
  cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${folder} OUTPUT_VARIABLE path)
  string(APPEND arrays "EMBED(${name}_${count}, \"${file}\");\n")
  string(APPEND entries "    {\"${path}\", \"${path}\", ${name}_${count}, ${size}},\n")
  math(EXPR count "${count} + 1")
endforeach()

file(WRITE ${output}
  "#include \"disk/embedding.h\"\n\n${arrays}\nconst rp_file ${name}[] = {\n${entries}    {0},\n};\n")

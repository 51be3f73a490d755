# Run by riposte_embed: writes `files` to `output` as C.

set(arrays "")
set(entries "")
set(count 0)
foreach(file ${files})
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${folder} OUTPUT_VARIABLE path)
  string(APPEND arrays "static const uint8_t file_${count}[] = {${bytes}0};\n")
  string(APPEND entries "    {\"${path}\", \"${path}\", file_${count}, sizeof file_${count} - 1},\n")
  math(EXPR count "${count} + 1")
endforeach()

file(WRITE ${output}
  "#include \"cli/embedded.h\"\n\n${arrays}\nconst rp_file ${name}[] = {\n${entries}    {0},\n};\n")

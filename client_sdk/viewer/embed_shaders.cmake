# Writes the files of FOLDER to OUTPUT as the table that render/program.h declares.
file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*)
set(text "#include \"render/program.h\"\n\nconst rp_shader_file rp_shader_files[] = {\n")
foreach(name ${names})
  file(READ ${FOLDER}/${name} digits HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${digits}")
  string(APPEND text "    {\"${name}\", (const char[]){${bytes}0}},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}    {0}};\n")

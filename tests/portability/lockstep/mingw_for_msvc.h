// Lets MinGW's headers stand in for Microsoft's under clang-cl. They expect GCC, so they are all
// read here as if by it; the code that follows sees only MSVC.
#pragma clang system_header

#define __GNUC__ 12
#define __GNUC_MINOR__ 2
#pragma push_macro("_MSC_VER")
#undef _MSC_VER
#define __declspec(what) __declspec(what)

#include <assert.h>
#include <errno.h>
#include <fenv.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#pragma pop_macro("_MSC_VER")
#undef __GNUC__
#undef __GNUC_MINOR__

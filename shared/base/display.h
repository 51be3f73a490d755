// A build with RIPOSTE_DISPLAY=OFF leaves out what is only for show: see docs/sdk-size.md.
//
// Every file is compiled either way, and the linker drops what nothing reaches. So display code has
// its public functions in the later lists of the SDK's entry_list.h, and any other way into it is
// behind `if (RP_HAS_DISPLAY)`.
#ifndef RP_BASE_DISPLAY_H
#define RP_BASE_DISPLAY_H

#ifdef RP_WITHOUT_DISPLAY
#define RP_HAS_DISPLAY 0
#else
#define RP_HAS_DISPLAY 1
#endif

#endif

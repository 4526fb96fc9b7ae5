#pragma once

#if __has_include(<yajl/yajl_parse.h>)
#include <yajl/yajl_parse.h>

/// yajl_config is variadic, which Swift cannot call.
static inline void cyajl_enable(yajl_handle handle, yajl_option option) {
    yajl_config(handle, option, 1);
}
#elif __has_include(<yajl_parse.h>)
// Upstream's yajl.pc names include/yajl, but the headers include one another as <yajl/...>.
#error "yajl's parent include folder is not on the search path. Build with: -Xcc -I$(brew --prefix)/include"
#else
#error "StreamDecode needs yajl. Install it with 'apt-get install libyajl-dev' or 'brew install yajl'."
#endif

/* SDL's own settings for Windows, less what the player does not use. */
#ifndef SDL_config_h_
#define SDL_config_h_

#define HAVE_LIBC 1
#define SDL_DISABLE_IMMINTRIN_H 1
#define SDL_VIDEO_RENDER_D3D12 0
#define SDL_VIDEO_RENDER_OGL_ES2 0
#define SDL_VIDEO_OPENGL_ES2 0
#define SDL_VIDEO_OPENGL_EGL 0
#include "SDL_config_windows.h"

#undef HAVE_IMMINTRIN_H
#undef HAVE_WINDOWS_GAMING_INPUT_H
#undef SDL_AUDIO_DRIVER_DISK
#undef SDL_AUDIO_DRIVER_WINMM
#undef SDL_HAPTIC_DINPUT
#undef SDL_HAPTIC_XINPUT
#undef SDL_JOYSTICK_HIDAPI
#undef SDL_JOYSTICK_RAWINPUT
#undef SDL_JOYSTICK_WGI
#undef SDL_SENSOR_WINDOWS
#undef SDL_VIDEO_VULKAN
#define SDL_HAPTIC_DUMMY 1
#define SDL_HIDAPI_DISABLED 1
#define SDL_POWER_DISABLED 1
#define SDL_SENSOR_DUMMY 1

#endif

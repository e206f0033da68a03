/* Stands in for Linux's driver of a gamepad, in a process that has it in LD_PRELOAD.
   /dev/input becomes the folder $GAMEPAD_FOLDER, and a FIFO in there becomes a pad with an Xbox 360's axes.
   $GAMEPAD_AXES may list others for it, each as its code and its value at rest, of 255. */

#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/input.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define COUNT(array) (sizeof(array) / sizeof(*(array)))

static const int KINDS[] = {EV_KEY, EV_ABS};
static const char XBOX_AXES[] = "0=0 1=0 2=0 3=0 4=0 5=0";
static const int BUTTONS[] = {BTN_A,  BTN_B,   BTN_X,   BTN_Y,      BTN_TL,
                              BTN_TR, BTN_TL2, BTN_TR2, BTN_SELECT, BTN_START};

static const char *moved(const char *path) {
    static __thread char buffer[4096];
    if (strncmp(path, "/dev/input", 10) != 0) return path;
    snprintf(buffer, sizeof buffer, "%s%s", getenv("GAMEPAD_FOLDER"), path + 10);
    return buffer;
}

static void set_bits(unsigned char *bits, const int *which, size_t count) {
    for (size_t i = 0; i < count; i++) bits[which[i] / 8] |= 1 << which[i] % 8;
}

DIR *opendir(const char *path) { return REAL(opendir)(moved(path)); }

int access(const char *path, int mode) { return REAL(access)(moved(path), mode); }

int inotify_add_watch(int fd, const char *path, uint32_t mask) {
    return REAL(inotify_add_watch)(fd, moved(path), mask);
}

int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int mode = va_arg(rest, int);
    va_end(rest);
    return REAL(open)(moved(path), flags, mode);
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));

int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *out = va_arg(rest, void *);
    va_end(rest);
    if (_IOC_TYPE(request) != 'E') return REAL(ioctl)(fd, request, out);
    unsigned number = _IOC_NR(request), axis = number - _IOC_NR(EVIOCGABS(0));
    memset(out, 0, _IOC_SIZE(request));
    if (number == _IOC_NR(EVIOCGNAME(0))) strcpy(out, "Gamepad");
    if (number == _IOC_NR(EVIOCGID)) *(struct input_id *)out = (struct input_id){3, 0x45e, 0x28e, 1};
    if (number == _IOC_NR(EVIOCGBIT(0, 0))) set_bits(out, KINDS, COUNT(KINDS));
    if (number == _IOC_NR(EVIOCGBIT(EV_KEY, 0))) set_bits(out, BUTTONS, COUNT(BUTTONS));
    const char *axes = getenv("GAMEPAD_AXES") ?: XBOX_AXES;
    for (int code, value, read; sscanf(axes, "%d=%d%n", &code, &value, &read) == 2; axes += read) {
        if (number == _IOC_NR(EVIOCGBIT(EV_ABS, 0))) set_bits(out, &code, 1);
        if (axis == (unsigned)code) ((struct input_absinfo *)out)->value = value;
    }
    if (axis < ABS_CNT) {
        int is_byte = axis == ABS_Z || axis >= ABS_RZ;
        ((struct input_absinfo *)out)->minimum = is_byte ? 0 : -32768;
        ((struct input_absinfo *)out)->maximum = is_byte ? 255 : 32767;
    }
    return _IOC_SIZE(request);
}

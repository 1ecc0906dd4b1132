package outdir

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/gofrs/flock"
)

const lockName = ".saucerhunt.lock"

// ErrBusy is the refusal of a folder that another program has locked.
var ErrBusy = errors.New("another saucerhunt command is using it")

// A Folder is a locked output folder: no other program may save in it until Unlock.
// The lock is the operating system's, so it ends with the process, however that ends.
type Folder struct {
	Dir  string
	lock *flock.Flock
	made madeDirs
	// full is set if the disk had no room even for the lock. Nothing can then be saved.
	full error
	// newMarker is for Save to write, if Claim found none.
	newMarker []byte
}

// Lock makes the folder if need be. A full disk is no error here, so that
// the caller goes on to a result that it can print; Save then fails.
func Lock(dir string) (*Folder, error) {
	f := &Folder{Dir: dir}
	err := f.tryLock()
	// A program that is leaving takes its lock file and its empty folders with it.
	for attemptsLeft := 10; attemptsLeft > 0 && errors.Is(err, fs.ErrNotExist); attemptsLeft-- {
		err = f.tryLock()
	}
	switch {
	case isFull(err):
		f.full = Failure("the folder", err)
	case err != nil:
		f.made.removeEmpty()
		return nil, err
	}
	return f, nil
}

func (f *Folder) tryLock() error {
	if err := f.made.make(f.Dir); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(f.Dir, lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	switch locked, err := lock.TryLock(); {
	case errors.Is(err, errors.ErrUnsupported), errors.Is(err, syscall.ENOLCK):
		// Some clusters' file systems have no locks. Save still refuses the later of two experiments.
		f.lock = lock
		return nil
	case err != nil:
		return err
	case !locked:
		return ErrBusy
	}
	held, heldErr := lock.Stat()
	if named, err := os.Stat(lock.Path()); err != nil || heldErr != nil || !os.SameFile(held, named) {
		_ = lock.Unlock() // of a file that its last holder has removed
		return fs.ErrNotExist
	}
	f.lock = lock
	return nil
}

// Unlock leaves no trace of the lock, nor a folder that was made and got no files.
func (f *Folder) Unlock() {
	if f.lock != nil {
		// Elsewhere the file must go while it is locked, or it might be another's by then.
		// Windows removes no file that is open, which makes the other order both needed and safe.
		if runtime.GOOS != "windows" {
			_ = os.Remove(f.lock.Path())
		}
		_ = f.lock.Unlock()
		if runtime.GOOS == "windows" {
			_ = os.Remove(f.lock.Path())
		}
		f.lock = nil
	}
	f.made.removeEmpty()
	f.made = nil
}

func isFull(err error) bool {
	const windowsDiskFull = syscall.Errno(112)
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || runtime.GOOS == "windows" && errors.Is(err, windowsDiskFull)
}

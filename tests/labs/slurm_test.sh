#!/usr/bin/env bash
# grade --slurm, against a real Slurm of one node.    tests/labs/slurm_test.sh BUILD
#
# The daemons get namespaces and a process group of their own. So they have no network but loopback,
# can signal nobody else, touch no cluster that this machine may belong to, and end with the test.
set -u
if [ "${2:-}" != isolated ]; then
  [ "$(id -u)" -eq 0 ] || { echo 'error: needs root'; exit 77; }
  exec unshare --net --uts --ipc --pid --mount-proc --fork --kill-child setsid "$0" "$1" isolated
fi
PATH=$PATH:/usr/sbin
. tests/labs/common.sh
needs zip ip munged mungekey slurmctld slurmd sbatch
needs_sandbox

hostname localhost && ip link set lo up || exit 1
ip address add 127.0.0.2/8 dev lo # with 127.0.0.1 alone, getaddrinfo tells Slurm that there is no IPv4
mount -t tmpfs none /sys/fs/cgroup && mount -t tmpfs none /run || exit 1 # hide the machine's own
chmod 755 "$scratch"
mkdir state spool
echo 'CgroupPlugin=cgroup/v1' >cgroup.conf # unused, but slurmd would look for one
export SLURM_CONF=$scratch/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=layergemm
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$scratch/munge.socket
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=4096
PartitionName=labs Nodes=localhost Default=YES State=UP
END
starts() {
  mungekey --keyfile munge.key &&
    munged --force --key-file "$scratch/munge.key" --socket "$scratch/munge.socket" --pid-file "$scratch/munged.pid" \
      --log-file "$scratch/munged.log" --seed-file "$scratch/munged.seed" || return
  slurmctld -D >"$out" 2>&1 &
  slurmd -D >"$err" 2>&1 &
  for _ in {1..20}; do
    [ "$(timeout 2 sinfo -h -o %t 2>/dev/null)" != idle ] || return 0
    sleep 0.5
  done
  return 1
}
check 'Slurm starts' starts
timeout 2 sinfo >/dev/null || exit 1
out=$scratch/out err=$scratch/err

make_class 01_coords 24 'the export' >due.txt
grade=("$lab" grade 01 'the export' --out 'the grades' --slurm --jobs 4)
check 'a job that Slurm refuses is an error' ends 1 '24 could not be graded' env SBATCH_PARTITION=none "${grade[@]}"
check '... and gives nobody a score' [ "$(grep -c ',not graded,,' 'the grades/gradebook.csv')" -eq 24 ]

(
  until compgen -G 'the grades/results/*.json' >/dev/null; do sleep 0.1; done
  scancel --name layergemm
) &
check 'a job that is cancelled is an error' ends 1 'could not be graded' "${grade[@]}"
check 'the next job finishes the work' prints '^(1?[0-9]|2[0-3]) to grade, of 24' "${grade[@]}"
check 'all get what is due' diff due.txt <(results_of 'the grades')
check 'it was an array of four tasks' [ "$(scontrol -o show job | grep -c 'ArrayTaskId=[1-4] .*JobState=COMPLETED')" -eq 4 ]
check 'with nothing to do, no job is sent' eval "prints '^0 to grade' \"\${grade[@]}\" && ! grep -q Submitted '$out'"

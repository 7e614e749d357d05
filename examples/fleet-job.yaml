# Checks the ConfigMap mcproof-targets in four pods. Replace the image with your own build of the Dockerfile.
# Delete these two objects before the next run, or it would resume this one.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: mcproof-results
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 1Gi
---
apiVersion: batch/v1
kind: Job
metadata:
  name: mcproof-check
spec:
  completionMode: Indexed
  completions: 4 # The N of --shard below.
  parallelism: 4
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
      containers:
        - name: mcproof
          image: registry.example.com/mcproof:0.1.0
          command: [sh, -c]
          args:
            - |
              # Kubernetes counts from 0, and shards from 1.
              shard=$((JOB_COMPLETION_INDEX + 1))
              mcproof --targets list/servers.txt --shard "$shard/4" --out-dir results --resume
              code=$?
              # 1 and 3 are verdicts on servers, and no reason to run the pod again.
              case $code in 1 | 3) exit 0 ;; *) exit $code ;; esac
          resources:
            requests: { cpu: "1", memory: 512Mi }
          volumeMounts:
            - { name: list, mountPath: /work/list, readOnly: true }
            - { name: results, mountPath: /work/results }
      volumes:
        - name: list
          configMap: { name: mcproof-targets }
        - name: results
          persistentVolumeClaim: { claimName: mcproof-results }

# Apply this when fleet-job.yaml is complete. The report is the pod's log, and the Job fails unless the fleet passed.
apiVersion: batch/v1
kind: Job
metadata:
  name: mcproof-merge
spec:
  backoffLimit: 0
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
          args: [merge, results, --html, results/fleet.html]
          volumeMounts:
            - { name: results, mountPath: /work/results }
      volumes:
        - name: results
          persistentVolumeClaim: { claimName: mcproof-results }

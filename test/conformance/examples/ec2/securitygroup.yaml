harmlessResets: [egressRules, ingressRules]
